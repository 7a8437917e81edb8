"""The only place that joins the stages; one module a job."""
