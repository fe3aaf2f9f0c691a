// The time for which the item has been on screen. Time in another tab is not time spent.

let since = 0;
let before = 0;

export function restartClock() {
  [since, before] = [performance.now(), 0];
}

export const secondsSpent = () => ((before + performance.now() - since) / 1000).toFixed(1);

document.addEventListener("visibilitychange", () => {
  if (document.hidden) before += performance.now() - since;
  since = performance.now();
});
