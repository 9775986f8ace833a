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

        // Pulumi.dev.yaml pins aws:region.
        var uploads = new Bucket("uploads", bucket);

        // A fixed name gives the provider the same URN in every run.
        var replica = new Provider("replica", ProviderArgs.builder().region("us-east-1").build());
        new Bucket("uploads-replica", bucket, CustomResourceOptions.builder().provider(replica).build());

        // The Output goes in as an input, so every preview shows the policy.
        Access.allowReading(uploads.arn());
    }
}
