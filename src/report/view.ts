/** How a report is to be shown. Formats for machines ignore it. */
export interface View {
  color: boolean;
  verbose: boolean;
  /** In terminal cells. */
  width: number;
}

export type Renderer<Data> = (data: Data, view: View) => string;
