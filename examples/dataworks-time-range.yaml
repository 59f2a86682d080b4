# DataWorks practice 1: one day of data a run, into a partition of its own.
#   inlet backfill examples/dataworks-time-range.yaml --from 2025-01-01 --to 2025-01-07
name: by_day
params:
  demo_url: http://127.0.0.1:4680/demo
url: "{{ params.demo_url }}"
auth: { type: bearer, token: "{{ secrets.token }}" }
syncs:
  footfall:
    calls:
      - path: /footfall
        query:
          startTime: "{{ run.date }} 00:00:00"
          endTime: "{{ run.date }} 23:59:59"
        records: /data
        table:
          name: footfall
          partition: { ds: "{{ $formatDate(run.date, 'yyyyMMdd') }}" }
          retention: P3650D
