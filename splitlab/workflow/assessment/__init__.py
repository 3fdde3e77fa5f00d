"""What the Evaluate page and the report say about a comparison."""

from splitlab.workflow.assessment.finding import Finding
from splitlab.workflow.assessment.tasks import Assessment, Task, report_sections

__all__ = ["Assessment", "Finding", "Task", "report_sections"]
