"""Derives, from a cluster's plan, the IAM policy of whoever deploys it."""
