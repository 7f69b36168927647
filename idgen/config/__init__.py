"""The settings, and reading them from configs."""

from idgen.config.loading import PACKAGED_CONFIGS, Config, load_config, parse_overrides

__all__ = ["PACKAGED_CONFIGS", "Config", "load_config", "parse_overrides"]
