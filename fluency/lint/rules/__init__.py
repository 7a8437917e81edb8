"""The seven document rules of WeChat's 「评测报告及指标说明」, one module each."""
