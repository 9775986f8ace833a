export const ROTATING = "time:index/rotating:Rotating";
export const OFFSET = "time:index/offset:Offset";

/** The release on which a refresh of an expired `Rotating` fails. */
export const REFRESH_BREAKS_ON = "0.0.16";

/** In the order that the provider reads them. Each overwrites those before it. */
export const ROTATION_UNITS = [
  "rotationDays",
  "rotationHours",
  "rotationMinutes",
  "rotationMonths",
  "rotationRfc3339",
  "rotationYears",
];

export const OFFSET_UNITS = [
  "offsetYears",
  "offsetMonths",
  "offsetDays",
  "offsetHours",
  "offsetMinutes",
  "offsetSeconds",
];
