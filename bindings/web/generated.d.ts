// What scripts/site puts in front of offline.js.
declare const VERSION: string;
declare const FILES: string[];
