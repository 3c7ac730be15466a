from .environment import env

# Lets a scraper read /metrics. Without it, only staff who may view rooms can.
METRICS_TOKEN: str = env.str("TRIVIASITE_METRICS_TOKEN", "")
# HOST:PORT on which this process serves its own metrics to anyone who can reach it.
METRICS_ADDRESS: str = env.str("TRIVIASITE_METRICS_ADDRESS", "")
