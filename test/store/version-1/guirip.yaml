page: { locale: de-DE }
