resource "demo_login" "old" {
  password = "p"
  token    = "t"
}

resource "demo_login" "new" {
  password_wo = "p"
}
