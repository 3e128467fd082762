terraform {
  required_providers {
    demo = { source = "hashicorp/demo" }
  }
}

resource "terraform_data" "x" {
  for_each = provider::demo::index([{ name = "a", size = "1", stray = 1 }, { name = "b", size = null }])
  input    = each.value
}
