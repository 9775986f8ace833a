package uploads;

import com.pulumi.aws.iam.Policy;
import com.pulumi.aws.iam.PolicyArgs;
import com.pulumi.core.Output;

final class Access {
    private static final String READ_POLICY = """
        {
          "Version": "2012-10-17",
          "Statement": [{ "Effect": "Allow", "Action": "s3:GetObject", "Resource": "%s/*" }]
        }""";

    static Policy allowReading(Output<String> bucketArn) {
        return new Policy("read-uploads", PolicyArgs.builder().policy(Output.format(READ_POLICY, bucketArn)).build());
    }
}
