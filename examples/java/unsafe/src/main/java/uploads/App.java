package uploads;

import com.pulumi.Context;
import com.pulumi.Pulumi;
import com.pulumi.aws.Provider;
import com.pulumi.aws.ProviderArgs;
import com.pulumi.aws.s3.Bucket;
import com.pulumi.aws.s3.BucketArgs;
import com.pulumi.resources.CustomResourceOptions;
import java.util.Map;

public class App {
    public static void main(String[] args) {
        Pulumi.run(App::stack);
    }

    static void stack(Context context) {
        var bucket = BucketArgs.builder().tags(Map.of("team", context.config().require("team"))).build();

        // The stack's config has no aws:region for this bucket's default provider.
        var uploads = new Bucket("uploads", bucket);

        // uploads.id() is an Output, so the provider's name holds an error message instead of the ID.
        var replica = new Provider("replica-" + uploads.id(), ProviderArgs.builder().region("us-east-1").build());
        new Bucket("uploads-replica", bucket, CustomResourceOptions.builder().provider(replica).build());

        // The first preview does not show the policy, because the callback does not run until the bucket exists.
        uploads.arn().applyValue(arn -> Access.allowReading(arn));
    }
}
