import { ROLE_INPUTS } from "../roles";

/** The settings that decide an AWS provider's account. */
export const IDENTITIES = {
  packages: ["aws", "aws-native"],
  profileOrRole: ["profile", ...ROLE_INPUTS],
  /** With any of these the program has chosen the credentials, or has the provider refuse those of another account. */
  settling: [
    ...["profile", ...ROLE_INPUTS, "accessKey", "allowedAccountIds"],
    ...["sharedConfigFiles", "sharedCredentialsFile", "sharedCredentialsFiles"],
  ],
};
