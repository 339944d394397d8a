import type { ComponentChildren } from "preact";

export function Card(props: {
  title: string;
  lead?: ComponentChildren;
  children?: ComponentChildren;
}) {
  return (
    <section class="card stack">
      <header>
        <h2>{props.title}</h2>
        {props.lead && <p class="lead">{props.lead}</p>}
      </header>
      {props.children}
    </section>
  );
}
