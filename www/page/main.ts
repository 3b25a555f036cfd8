import { AppFrame } from "./app.ts";
import { CalculatorView } from "./calculator-view.ts";
import { EmbedView } from "./embed/view.ts";
import { PageFooter } from "./footer.ts";
import { LinkButton } from "./link-button.ts";
import { PrintedRecord } from "./record/record.ts";
import { KeepForm } from "./samples/keep-form.ts";
import { SamplesView } from "./samples/view.ts";
import "./page.css";

customElements.define("sg-calculator-view", CalculatorView);
customElements.define("sg-embed-view", EmbedView);
customElements.define("sg-samples-view", SamplesView);
customElements.define("sg-keep-form", KeepForm);
customElements.define("sg-link-button", LinkButton);
customElements.define("sg-record", PrintedRecord);
customElements.define("sg-footer", PageFooter);
customElements.define("sg-app", AppFrame);
