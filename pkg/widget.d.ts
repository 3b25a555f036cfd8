interface Contribution {
	name: string;
	label: string;
	value: number;
	unit: string;
	contribution: number;
}
interface Interval {
	min: number;
	max: number;
}
interface QuickPick {
	value: number;
	source: string;
	/**
	 * Whether the value was checked against the standard's text, and what the standard covers.
	 */
	status: string;
}
interface Input {
	name: string;
	label: string;
	role: Role;
	/**
	 * The unit that the model works in; empty for a plain number.
	 */
	unit?: string;
	/**
	 * The test that gives this value.
	 */
	test?: string;
	/**
	 * The heading that the form folds this input under; empty for the main inputs.
	 */
	group?: string;
	/**
	 * What the model's data cover.
	 */
	range?: Interval;
	/**
	 * What is physically possible. Anything else is always refused.
	 */
	possible?: Interval;
	/**
	 * For an input that is a word and not a number. The first is the default.
	 */
	choices?: Choice[];
}
interface Card {
	summary: string;
	source: string;
	data: string;
	error: string;
	notFor: string;
}
interface Target {
	label: string;
	unit: string;
	/**
	 * Absent where nobody has said which way is better; a limit is then only drawn.
	 */
	better: Better | undefined;
}
type Scale = "linear" | "log";
type Evidence = "published" | "illustrative" | "calibrated" | "measured";
type Verdict = "clears" | "straddles" | "misses";
interface Answer {
	model: string;
	/**
	 * The model file's content hash.
	 */
	modelVersion: string;
	status: Status;
	evidence: Evidence;
	unit: string;
	estimate?: number;
	low?: number;
	high?: number;
	/**
	 * The share of laboratory results that the range is meant to hold.
	 */
	level: number;
	/**
	 * The numbers, rounded and ordered as the evidence grade allows.
	 */
	shown?: Shown;
	limit?: LimitCheck;
	/**
	 * The mean answer over the background. With the contributions it adds up to the estimate.
	 */
	baseline?: number;
	contributions: Contribution[];
	/**
	 * The largest standard error of a contribution, where they had to be sampled.
	 */
	contributionError?: number;
	/**
	 * Each value that could be read, in the model's unit.
	 */
	inputs: Reading[];
	notes: Note[];
	/**
	 * The members of a consensus, and other published formulas, that the inputs given can feed.
	 */
	members?: Member[];
	/**
	 * The members that lack an input.
	 */
	leftOut?: LeftOut[];
	/**
	 * The total of an oxide analysis as reported, before closure.
	 */
	total?: number;
	/**
	 * The composition used, closed to 100.
	 */
	composition?: Record<string, number>;
	balances?: number[];
	/**
	 * The rock families that the sample is like, the likeliest first.
	 */
	resembles?: string[];
}
interface Choice {
	name: string;
	/**
	 * Whether the model may answer for this choice.
	 */
	covered: boolean;
}
interface Description {
	id: string;
	title: string;
	/**
	 * The model file's content hash.
	 */
	version: string;
	evidence: Evidence;
	/**
	 * The grade in plain words.
	 */
	evidenceMeaning: string;
	target: Target;
	/**
	 * The scale on which its ranges are best drawn.
	 */
	scale: Scale;
	/**
	 * The answers over the background: a stretch of that scale that stays put while values change.
	 */
	usual: Interval;
	inputs: Input[];
	/**
	 * One for each input, in the model's own units.
	 */
	metric: Field[];
	/**
	 * One for each input, in US customary units.
	 */
	us: Field[];
	/**
	 * Whether the inputs are an oxide analysis, which can be explained by balance or by oxide.
	 */
	oxides: boolean;
	/**
	 * What each of a result's balances contrasts.
	 */
	balances: string[];
	/**
	 * What the contributions compare with. Completes "compared with …".
	 */
	background: string;
	limits: Limits;
	examples: Example[];
	card: Card;
}
interface Example {
	name: string;
	source: string;
	/**
	 * Input names with their values, as a user would type them.
	 */
	values: [
		string,
		string
	][];
}
interface Field {
	unit: string;
	/**
	 * In words; empty where none is known.
	 */
	validRange: string;
}
interface LeftOut {
	name: string;
	reason: string;
}
interface LimitCheck {
	value: number;
	/**
	 * Never given for an illustrative model.
	 */
	verdict?: Verdict;
	/**
	 * That a laboratory result meets the limit, within 0.05 to 0.95. Only from measured errors.
	 */
	chance?: number;
	message: string;
}
interface Limits {
	picks: QuickPick[];
	/**
	 * The model's data end here, so it cannot assess a limit above this.
	 */
	ceiling: number | undefined;
}
interface Member {
	name: string;
	/**
	 * What it gives to the consensus.
	 */
	value: number;
	weight: number;
	/**
	 * What its equation gives as printed, where the consensus holds it at another value.
	 */
	printed?: number;
	equation?: string;
	source: string;
	/**
	 * Why it is held, has lost weight or has none.
	 */
	reason?: string;
}
interface Note {
	code: string;
	message: string;
	severity: Severity;
	/**
	 * The input that the note is about, or `limit`.
	 */
	input?: string;
}
interface Reading {
	name: string;
	value: number;
	unit: string;
}
interface Shown {
	/**
	 * The estimate or, for an illustrative model, the range. Without the unit.
	 */
	headline: string;
	/**
	 * The words that must go with the headline.
	 */
	detail: string;
	estimate: string;
	low: string;
	high: string;
}
type Better = "lower" | "higher";
type Role = "required" | "optional" | "aside";
type Severity = "info" | "caution" | "refusal";
type Status = "ok" | "refused";
type Columns = Readonly<Record<string, ArrayLike<number | string | null | undefined>>>;
interface ColumnResults {
	/** `NaN` for a sample that is refused. */
	estimate: Float64Array;
	low: Float64Array;
	high: Float64Array;
	/** The grade of each answer. */
	evidence: Evidence[];
	/** By row, the refusals and cautions of the samples that have any. */
	notes: Map<number, Note[]>;
}
type Values = Readonly<Record<string, number | string | null | undefined>>;
interface PredictOptions {
	/** Compare the range with this limit, in the unit of the result. */
	limit?: number | string;
	/** Answer outside the model's data too. Impossible values are still refused. */
	extrapolate?: boolean;
	/** By input name, the unit of a value that carries none. The default is the model's own. */
	units?: Readonly<Record<string, string>>;
	/**
	 * What gets a contribution. `"features"`, the default, is the balances of an oxide analysis and otherwise the
	 * inputs. `"inputs"` is slow for oxides. `"none"` is much the fastest.
	 */
	explain?: "features" | "inputs" | "none";
}
interface Model {
	readonly description: Description;
	/** Bad values never throw: they give a result whose status is `"refused"`, with a note that says why. */
	predict(values: Values, options?: PredictOptions): Answer;
	/** The estimates, ranges, refusals and cautions that `predict` would give for each row, and far faster. */
	predictColumns(columns: Columns, options?: Pick<PredictOptions, "units" | "extrapolate">): ColumnResults;
}
interface Gauge {
	/** The names of the built-in models. */
	readonly ids: readonly string[];
	/** The main ones among them, each with a short name for a tab or a menu. */
	readonly featured: readonly {
		id: string;
		name: string;
	}[];
	/** The descriptions of all. */
	models(): Description[];
	/** A built-in model. Throws if there is none of that name. */
	model(id: string): Model;
	/** Opens a model file, given as its text or as parsed JSON. Throws if it is damaged or too new. */
	open(file: string | object): Model;
	predict(model: string | Model, values: Values, options?: PredictOptions): Answer;
	/** A value in another unit, as text with five significant digits. `undefined` if the units do not convert. */
	convert(value: number, from: string, to: string): string | undefined;
}
declare function load(): Promise<Gauge>;
/** `<stone-gauge>`. Each property but `result` and `pending` can also be given as an attribute. */
export interface StoneGaugeElement extends HTMLElement {
	/** A built-in model's name, or a model from `gauge.open`. */
	model: string | Model | null;
	/** The address of a model file. */
	src: string | null;
	/** The text in each field, by input name. It follows what the user types. */
	values: Readonly<Record<string, string>>;
	limit: string | null;
	/** Names of inputs, and `limit`, that the user cannot change, parted by semicolons. */
	locked: string | null;
	/** The units of the fields, and so of any value that carries none. */
	units: "metric" | "us" | null;
	theme: "auto" | "light" | "dark" | null;
	compact: boolean;
	/** The current result, once the model is open. */
	readonly result: Answer | undefined;
	/** Whether pasted values await the user's word. Meanwhile `values` and `result` are the earlier ones, and no result is on show. */
	readonly pending: boolean;
}
declare global {
	var Stonegauge: {
		load: typeof load;
	};
	interface HTMLElementTagNameMap {
		"stone-gauge": StoneGaugeElement;
	}
	interface GlobalEventHandlersEventMap {
		result: CustomEvent<Answer>;
	}
}

export {};
