use_packages(assets physfs)
