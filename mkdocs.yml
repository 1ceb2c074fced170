site_name: refdist
