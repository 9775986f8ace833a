/** An ID in the form that AWS gives an account's access keys. It opens nothing. */
function accessKeyOf(account, prefix = "AKIA") {
  const bits = `1${BigInt(account).toString(2).padStart(40, "0")}`.padEnd(80, "0");
  return prefix + bits.replace(/.{5}/g, (group) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(group, 2)]);
}

module.exports = { accessKeyOf };
