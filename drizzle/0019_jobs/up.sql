-- additive
CREATE INDEX ticketed_events_cancelling ON ticketed_events (id) WHERE state = 'cancelling';
