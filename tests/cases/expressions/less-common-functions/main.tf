output "text" {
  value = [title("o'neil mc-gee_x é"), substr("héllo", -3, -1), substr("ab", 5, 1), trimspace("\u00a0a\u3000"), strrev("e\u0301x"), replace("a.b", "/\\./", "$0$$"), replace("ab", "/(?P<x>a)/", "$${x}x"), indent(2, "a\n\nb\n"), split("", "añb"), lower("İ"), upper("ß"), chomp("a\r\n\n")]
}

output "coded" {
  value = [base64sha512("a"), textdecodebase64("YQA=", "UTF-16LE"), urlencode("a b/~é*"), uuidv5("6ba7b810-9dad-11d1-80b4-00c04fd430c8", "a"), jsonencode("\u2028<\u007f"), yamlencode({ a = "yes", b = "1.0", c = "x\ny", d = [], e = [[1], { f = null }] }), yamldecode("a: &x [1, 0o7, yes, ~, 1e3, 2001-01-01]\nb: *x\nc: |\n  t\n")]
}

output "dates" {
  value = [formatdate("YYYY YY MMMM M DD D EEEE hh HH H AA aa mm s ZZZZZ ZZZZ Z 'at'", "2024-03-09T00:05:07-08:00"), timeadd("2024-01-31T00:00:00+05:30", "-1.5h"), timeadd("2024-01-01T00:00:00.5Z", "1ms")]
}

output "collections" {
  value = [element(["a", "b"], -1), range(3, 0), chunklist([], 2), flatten([[null], { a = [1] }]), zipmap(["a", "a"], [1, 2]), one([]), lookup({ a = null }, "a", 1), coalesce("", null, 0), distinct([1, "1"]), sum(["1", 2]), transpose({}), regexall("(a)|(b)", "ab"), reverse(toset(["a", "b"])), ephemeralasnull([1])]
}

output "numbers" {
  value = [parseint("-ff", 16), format("%08.3f %+.2e %o %b %5s|%-5d|%.2s", 3.14159, 12345.678, 8, 5, "é", 1, "abc"), floor(-1.5), pow(2, 0.5), 7 % -3, 1e3, 010, cidrhost("10.0.0.0/30", -1), cidrsubnets("fd00::/56", 8, 16)]
}
