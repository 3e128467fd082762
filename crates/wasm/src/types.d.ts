export interface Input {
  /** Texts by name: `*.go`, `*.tf`, `*.tfvars`, `terraform.tfstate` and `applied.json`. */
  files: Record<string, string>;
  /** A release of terraform-plugin-framework, such as `1.19.0`. By default that of `go.mod`, else the newest. */
  framework?: string;
  /** Include every step. */
  trace?: boolean;
  /** Search for a fix for each finding, and prove it by running it. */
  fixes?: boolean;
}

/** A number that a `number` would round, as `JSON.rawJSON` makes it. `JSON.stringify` writes it with every digit. */
export interface LongNumber {
  readonly rawJSON: string;
}

export type Json = null | boolean | number | LongNumber | string | Json[] | { [key: string]: Json };
