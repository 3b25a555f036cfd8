import { AppFrame } from "./app.ts";
import { CalculatorView } from "./calculator-view.ts";
import { EmbedView } from "./embed/view.ts";
import { PageFooter } from "./footer.ts";
import icon from "./icon.svg";
import { LinkButton } from "./link-button.ts";
import { PrintedRecord } from "./record/record.ts";
import { KeepForm } from "./samples/keep-form.ts";
import { SamplesView } from "./samples/view.ts";
import "./page.css";

// Chromium asks for the icon again at each change of address, and such a request can stall an update of the app.
document.querySelector('link[rel="icon"]')?.setAttribute("href", icon);

customElements.define("sg-calculator-view", CalculatorView);
customElements.define("sg-embed-view", EmbedView);
customElements.define("sg-samples-view", SamplesView);
customElements.define("sg-keep-form", KeepForm);
customElements.define("sg-link-button", LinkButton);
customElements.define("sg-record", PrintedRecord);
customElements.define("sg-footer", PageFooter);
customElements.define("sg-app", AppFrame);
