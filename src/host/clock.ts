/** The time of day, for the few formats that ask for a time stamp. */
export function currentTime(): Date {
  return new Date();
}
