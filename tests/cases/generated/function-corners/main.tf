resource "terraform_data" "later" {
  input = { a = "x" }
}

output "log" {
  value = [for n in [3, 5, 7, 10, 0.1, 0.75, 1e20, 123456.789] : [log(n, 2), log(n, 10), log(1000, n)]]
}

output "subnet" {
  value = [cidrsubnet("fd00::/48", 16, -1), cidrsubnet("10.1.0.0/16", 2, -1), cidrsubnet("10.1.0.0/16", 8, -3)]
}

output "product" {
  value = setproduct(toset([terraform_data.later.id, "a"]), toset(slice(tolist(["a"]), 0, 0)))
}
