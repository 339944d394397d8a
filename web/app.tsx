import icon from "./icon.svg";
import { KeptWork } from "./panels/kept-work.js";
import { Playground } from "./panels/playground/index.js";
import { Workbench } from "./panels/workbench.js";
import { inPlayground, PLAYGROUND } from "./state/view.js";

export function App() {
  const playing = inPlayground.value;
  return (
    <>
      <header class="top">
        <h1>
          <img src={icon} alt="" width="24" height="24" />
          granulearn
        </h1>
        <nav aria-label="Views">
          <a href="#workbench" aria-current={playing ? undefined : "page"}>
            Workbench
          </a>
          <a href={PLAYGROUND} aria-current={playing ? "page" : undefined}>
            Playground
          </a>
        </nav>
        <p>Your data never leaves this device.</p>
      </header>
      <main>
        <div hidden={playing}>
          <Workbench />
          <KeptWork />
        </div>
        {playing && <Playground />}
      </main>
    </>
  );
}
