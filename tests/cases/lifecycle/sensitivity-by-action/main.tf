resource "demo_db" "created" {
  name  = "a"
  zone  = "a"
  token = "t"
  note  = sensitive("n")
  users = [{ password = "p" }]
}

resource "demo_db" "updated" {
  name  = "b"
  zone  = "a"
  token = "t"
  note  = sensitive("n")
  users = [{ password = "p" }]
}

resource "demo_db" "replaced" {
  name  = "a"
  zone  = "b"
  token = "t"
  note  = sensitive("n")
  users = [{ password = "p" }]
}

resource "demo_db" "same" {
  name  = "a"
  zone  = "a"
  token = "t"
  note  = sensitive("n")
  users = [{ password = "p" }]
}

resource "demo_db" "tainted" {
  name  = "a"
  zone  = "a"
  token = "t"
  note  = sensitive("n")
  users = [{ password = "p" }]
}

resource "terraform_data" "copy" {
  input = demo_db.replaced.token
}

output "marks" {
  value = [for db in [demo_db.created, demo_db.updated, demo_db.replaced, demo_db.same, demo_db.tainted] : [issensitive(db.token), issensitive(db.note), issensitive(db.users[0].password)]]
}
