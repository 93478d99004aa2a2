// Times as their reader would say them, in the reader's time zone and by the league's clock.
"use strict";

const CLOCK_MS = 10000;
// A time this close needs no year.
const NEAR_MS = 150 * 86400000;
/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const TIME_UNITS = [["day", 86400000], ["hour", 3600000], ["minute", 60000]];

const leagueNow = () => Date.now() + session.clockOffset;

/** @param {number} time */
function timeText(time, withZone = false) {
  const isNear = Math.abs(time - leagueNow()) < NEAR_MS;
  return new Date(time).toLocaleString("en-GB", {
    weekday: "short", day: "numeric", month: "short", year: isNear ? undefined : "numeric",
    hour: "2-digit", minute: "2-digit", timeZoneName: withZone ? "short" : undefined,
  });
}

/**
 * Rounded toward now, so that nobody is promised more time than is left.
 * @param {number} time
 */
function distanceText(time) {
  const distance = time - leagueNow();
  const [unit, length] = TIME_UNITS.find(([, each]) => Math.abs(distance) >= 2 * each) ?? [];
  if (!unit || !length) return distance > 0 ? "in less than 2 minutes" : "just now";
  return new Intl.RelativeTimeFormat("en").format(Math.trunc(distance / length), unit);
}

/** @type {(league: League, deadline: number | null) => string} */
const deadlineText = (league, deadline) => {
  if (league.state === "closing") return "The deciding games are being played";
  if (league.state === "closed") return "The league is closed";
  if (deadline === null) return "No deadline yet";
  return deadline > leagueNow() ? `Deadline ${timeText(deadline, true)}, ${distanceText(deadline)}`
    : `The deadline passed on ${timeText(deadline, true)}`;
};

/**
 * As an input of the type datetime-local wants it.
 * @param {number} time
 */
function localTimeValue(time) {
  return new Date(time - 60000 * new Date(time).getTimezoneOffset()).toISOString().slice(0, 16);
}
