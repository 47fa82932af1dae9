use_packages(assets physfs)
target_link_libraries(assets PUBLIC platform)
