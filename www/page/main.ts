import { AppFrame } from "./app.ts";
import { CalculatorView } from "./calculator-view.ts";
import "./page.css";

customElements.define("sg-calculator-view", CalculatorView);
customElements.define("sg-app", AppFrame);
