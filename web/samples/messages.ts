import { randomLcg } from "d3-random";

const TOPICS = {
  Billing: {
    things: [
      "my invoice",
      "the last payment",
      "the monthly charge",
      "a refund",
      "my receipt",
      "the price",
    ],
    troubles: [
      "is wrong",
      "was taken twice",
      "is higher than agreed",
      "never came",
      "shows the wrong tax",
    ],
  },
  Delivery: {
    things: ["my parcel", "the courier", "the tracking number", "my order", "the box"],
    troubles: [
      "is late",
      "never came",
      "went to the wrong address",
      "is stuck at the depot",
      "arrived damaged",
    ],
  },
  Account: {
    things: ["my password", "the login code", "my email address", "my profile", "the reset link"],
    troubles: ["is wrong", "has expired", "never came", "cannot be changed", "is not accepted"],
  },
  Repairs: {
    things: ["the screen", "the battery", "the charger", "the speaker", "the power button"],
    troubles: [
      "stopped working",
      "arrived damaged",
      "gets very hot",
      "makes a strange noise",
      "is cracked",
    ],
  },
};
const OPENINGS = [
  "",
  "",
  "Hello, ",
  "Hi, I think ",
  "Sorry to bother you, but ",
  "Once again ",
  "It seems ",
];
const ENDINGS = [
  "",
  "",
  " Please help.",
  " What can I do?",
  " Thanks!",
  " This is urgent.",
  " Can you check?",
];
const VAGUE = [
  "something is wrong",
  "I have a question",
  "nobody called me back",
  "it happened again",
];

/** Made-up messages to a shop. Some say too little, and then only the other columns give a hint. */
export function supportMessages(): object[] {
  const random = randomLcg(0.27);
  const any = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)] as T;
  const teams = Object.entries(TOPICS);
  return Array.from({ length: 1200 }, () => {
    const [team, { things, troubles }] = any(teams);
    const complaint = random() < 0.1 ? any(VAGUE) : `${any(things)} ${any(troubles)}`;
    const message = `${any(OPENINGS)}${complaint}.${any(ENDINGS)}`;
    return {
      Message: message.charAt(0).toUpperCase() + message.slice(1),
      "Days since the order": Math.ceil(random() * (team === "Delivery" ? 14 : 120)),
      Channel: any(["email", "chat", "form"]),
      // One in thirty was sent to the wrong team.
      Team: random() < 1 / 30 ? any(teams)[0] : team,
    };
  });
}
