data "demo_settings" "main" {
  parts = {
    env  = "prod"
    salt = terraform_data.later.output
  }
}

output "env" {
  value = provider::demo::pick("env", data.demo_settings.main.merged)
}

resource "terraform_data" "later" {
  input = "r4nd"
}

terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}
