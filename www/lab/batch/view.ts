import { PageView } from "../../page/page-view.ts";

export class FilesView extends PageView {}
