"""The `metrics` key."""

from eks_efa.spec.base import Either, Model
from eks_efa.spec.group import ImageReference


class Exporter(Model):
    """An exporter with an image of your choice."""

    image: ImageReference
    """The image. Without a tag it gets the default one's."""


class Exporters(Model):
    """Each exporter is `true`, `false` or `{image}`. It runs only on groups that have its device."""

    dcgm: Either[bool, Exporter] = True
    """NVIDIA's DCGM exporter, for GPUs."""
    neuron: Either[bool, Exporter] = True
    """Neuron's monitor, for Trainium and Inferentia."""
    efa: Either[bool, Exporter] = True
    """The EFA counters. Its image can be any that has `python3`."""


class Metrics(Model):
    """Metrics of the nodes' accelerators and EFAs."""

    exporters: Either[bool, Exporters] = False
    """Exporters, rules and a dashboard for your own Prometheus: `true`, or `{dcgm, neuron, efa}`."""
    cloudwatch: bool = False
    """AWS's CloudWatch add-on with Container Insights, and without container logs or Application Signals."""
