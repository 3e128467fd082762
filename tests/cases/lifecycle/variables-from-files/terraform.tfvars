order        = "terraform.tfvars"
typed        = { a = {}, b = { size = "2", tags = ["y", "x", "y"], disk = null, stray = 1 } }
kept_null    = null
not_nullable = null
anything     = [1, "a"]
secret       = { a = "s" }
undeclared   = 1
