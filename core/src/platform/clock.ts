import { setTimeout } from "node:timers/promises";

/** The only source of business time, so that a test or a simulation can move it. */
export interface Clock {
  now(): Date;
  sleep(milliseconds: number): Promise<void>;
}

export const systemClock: Clock = { now: () => new Date(), sleep: (milliseconds) => setTimeout(milliseconds) };

export const minuteSeconds = 60;
export const hourSeconds = 3600;
export const daySeconds = 86_400;

export function addSeconds(time: Date, seconds: number): Date {
  return new Date(time.getTime() + seconds * 1000);
}

export function unixSeconds(time: Date): number {
  return Math.floor(time.getTime() / 1000);
}

export const fromUnixSeconds = (seconds: number) => new Date(seconds * 1000);
