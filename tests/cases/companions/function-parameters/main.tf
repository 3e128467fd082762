terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}

output "fine" {
  value = provider::demo::check("ab", 1, ["a"], "1")
}

output "long" {
  value = provider::demo::check("abc", 1, ["a"], "1")
}

output "listed" {
  value = provider::demo::check("no", 1, ["a"], "1")
}

output "high" {
  value = provider::demo::check("ab", 4, ["a"], "1")
}

output "repeated" {
  value = provider::demo::check("ab", 1, ["a", "a"], "1")
}

output "empty" {
  value = provider::demo::check("ab", 1, [], "1")
}

output "broken" {
  value = provider::demo::check("ab", 1, ["a"], "{")
}
