import { expect, test } from "vitest";
import { scheduleWords } from "../../src/preview/schedule-words.ts";
import { call, scheduleOf } from "../schedule/support.ts";

test.each([
  ["15", "every 15 minutes"],
  [call("hours(1)"), "every hour"],
  ["1440", "every 24 hours"],
  [call("days(1)"), "every day at 01:00 (Europe/Berlin)"],
  [call("days(14)"), "every 14 days on Sunday at 01:00 (Europe/Berlin)"],
  [call("months(3)"), "every 3 months on day 31, or the last of a shorter month, at 01:00 (Europe/Berlin)"],
  [call("endOfMonths(1)"), "every month on day 1 at 00:00 (Europe/Berlin)"],
  [call("endOfWeeks(1)"), "every week on Sunday at 00:00 (Europe/Berlin)"],
  ["*/15 * * * *", "every 15 minutes, every day (UTC)"],
  ["*/25 * * * *", "at :00, :25 and :50 past every hour, every day (UTC)"],
  ["0 9-17 * * 2-6", "every hour from 09:00 to 17:00, on Monday to Friday (UTC)"],
  ["0,20 1-3,9 * * 1", "at :00 and :20 past hours 01 to 03 and 09, on Sunday (UTC)"],
  ["10 2,14 L * ?", "at 02:10 and 14:10, on the last day of the month (UTC)"],
  ["0 0 LW * ?", "at 00:00, on the weekday nearest the last day of the month (UTC)"],
  ["0 0 15W * ?", "at 00:00, on the weekday nearest day 15 of the month (UTC)"],
  ["0 0 ? JAN-MAR 6L", "at 00:00, on the last Friday of the month, in January to March (UTC)"],
  ["0 0 1,15 * 6#3", "at 00:00, on days 1 and 15 of the month and on the third Friday of the month (UTC)"],
])("%s", (frequency, words) => {
  expect(scheduleWords(scheduleOf({ frequency, start: "2021-01-31T00:00Z", zone: "Europe/Berlin" }))).toBe(words);
});
