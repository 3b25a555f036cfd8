import { PageView } from "../../page/page-view.ts";

export class TrainView extends PageView {}
