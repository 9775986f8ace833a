// One line for each policy, in the order that the docs and the reports list them.
export * from "./default-provider-region";
export * from "./provider-urn-from-output";
export * from "./provider-region-from-output";
export * from "./time-provider-version";
export * from "./resource-in-apply";
export * from "./unchecked-source";
export * from "./explicit-provider-region";
export * from "./default-provider-target";
export * from "./no-default-providers";
export * from "./kubernetes-cluster-identifier";
export * from "./resource-name-from-output";
export * from "./provider-known-bad-version";
export * from "./time-rotation-needs-refresh";
export * from "./time-rotation-single-unit";
export * from "./leftover-import";
export * from "./beanstalk-instance-profile";
export * from "./input-from-stringified-output";
