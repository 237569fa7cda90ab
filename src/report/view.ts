/** How a report is to be shown. Formats for machines ignore it. */
export interface View {
  color: boolean;
  verbose: boolean;
  /** In terminal cells. */
  width: number;
  /** For the one format that has a time stamp. */
  time: Date;
}

export type Renderer<Data> = (data: Data, view: View) => string;
