terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}

output "too_few" {
  value = provider::demo::half()
}

output "too_many" {
  value = provider::demo::half(1, 2)
}

output "null" {
  value = provider::demo::half(null)
}

output "mistyped" {
  value = provider::demo::half("x")
}

output "fraction" {
  value = provider::demo::half(1.5)
}

output "argument" {
  value = provider::demo::half(1)
}

output "general" {
  value = provider::demo::half(3)
}

output "stray_argument" {
  value = provider::demo::half(5)
}

output "unset" {
  value = provider::demo::half(7)
}

output "null_result" {
  value = provider::demo::half(9)
}
