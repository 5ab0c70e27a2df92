"""How the weights of the title model are made and measured."""
