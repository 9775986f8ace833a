using System.Text.Json;
using Pulumi;
using Pulumi.Aws.Iam;

static class Access
{
    public static Policy AllowReading(Output<string> bucketArn)
    {
        return new Policy("read-uploads", new() { PolicyDocument = bucketArn.Apply(arn => Document(arn)) });
    }

    static string Document(string bucketArn) => JsonSerializer.Serialize(new
    {
        Version = "2012-10-17",
        Statement = new[] { new { Effect = "Allow", Action = "s3:GetObject", Resource = $"{bucketArn}/*" } },
    });
}
