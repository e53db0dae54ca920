"""The other engines that ``engines`` replays a job through."""
