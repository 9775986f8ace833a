/** The policy violations among the engine's events, with Pulumi's colour tags removed. */
function violationsIn(events) {
  return events
    .flatMap((event) => event.policyEvent ?? [])
    .map(({ policyName, enforcementLevel, resourceUrn, message }) => ({
      policy: policyName,
      level: enforcementLevel,
      urn: resourceUrn,
      message: message.replace(/<\{%.*?%\}>/g, "").trim(),
    }));
}

module.exports = { violationsIn };
