import { PageView } from "../../page/page-view.ts";

export class HowView extends PageView {}
