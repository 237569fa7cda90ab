import { ALL_FILES, FileRecord, METRICS, type Sink } from '../record.js';
import { count, object } from '../../../model/values.js';

export function read(data: unknown, sink: Sink): void {
  const { total, ...files } = object(data);
  for (const [path, entry] of Object.entries(Object.keys(files).length > 0 ? files : { [ALL_FILES]: total })) {
    const record = new FileRecord(path);
    for (const metric of METRICS) {
      const sums = object(entry)[metric];
      if (sums !== undefined) record.stated[metric] = count(object(sums).covered, object(sums).total);
    }
    sink(record);
  }
}
