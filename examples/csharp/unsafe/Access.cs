using System.Text.Json;
using Pulumi.Aws.Iam;

static class Access
{
    public static Policy AllowReading(string bucketArn)
    {
        return new Policy("read-uploads", new() { PolicyDocument = Document(bucketArn) });
    }

    static string Document(string bucketArn) => JsonSerializer.Serialize(new
    {
        Version = "2012-10-17",
        Statement = new[] { new { Effect = "Allow", Action = "s3:GetObject", Resource = $"{bucketArn}/*" } },
    });
}
