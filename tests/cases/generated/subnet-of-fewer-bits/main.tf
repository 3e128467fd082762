output "subnet" {
  value = [cidrsubnet("10.1.0.0/16", -1, 1), cidrsubnet("10.1.0.0/16", -1, 0), cidrsubnet("10.1.0.0/16", -1, -1), cidrsubnet("fd00::/48", -1, 3)]
}
