a = upper("a")
b = var.a
