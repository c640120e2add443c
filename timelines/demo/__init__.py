"""The whole service at work on a fictional newsroom."""

from timelines.demo.newsroom import Clock, Newsroom
from timelines.demo.replay import ENTITIES, Demo, demo_settings

__all__ = ["ENTITIES", "Clock", "Demo", "Newsroom", "demo_settings"]
