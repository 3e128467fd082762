variable "token" {
  type      = string
  ephemeral = true
  default   = null
}

resource "demo_endpoint" "main" {
  route          = "/items"
  payload        = { colour = "red" }
  secret_payload = { token = var.token }
}
