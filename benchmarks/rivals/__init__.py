"""The systems that Steen and Markert compare theirs with, written anew from their descriptions."""
