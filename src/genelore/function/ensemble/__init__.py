"""The default function learner: several members that learn all terms together, and a stack that joins them."""
